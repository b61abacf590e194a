# For osls 4, the open fork of the Serverless Framework. Deploy it with `make deploy`, which builds the zip,
# stores the secrets, and sets every variable that is read here. docs/deploy.md is the manual.
service: thirteen
frameworkVersion: "4"
configValidationMode: error

custom:
  # A SecureString holding {"token": "…", "webhook_secret": "…"}. The functions read it as they
  # start, because a value given here would lie in plain text in the template and the console.
  secretsParameter: ${env:SECRETS_PARAMETER, "/thirteen/prod/secrets"}
  secretsArn: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${self:custom.secretsParameter}
  # By name, since a table that outlived an earlier stack is no resource of this one.
  table: ${self:service}-${sls:stage}
  tableArn: !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${self:custom.table}
  socketsArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${WebsocketsApi}/${sls:stage}/*/@connections/*
  lambdaMayAssume:
    Version: "2012-10-17"
    Statement:
      - Effect: Allow
        Principal: { Service: lambda.amazonaws.com }
        Action: sts:AssumeRole
  # The functions catch their own failures, so Lambda's count of errors misses them.
  loggedError:
    pattern: '"[ERROR]"'
    metric:
      - { MetricNamespace: Thirteen, MetricName: LoggedErrors, MetricValue: "1" }
  limitWarning:
    pattern: '"[WARNING]" "MONTHLY_DEALS"'
    metric:
      - { MetricNamespace: Thirteen, MetricName: LimitWarnings, MetricValue: "1" }

package:
  artifact: dist/lambda.zip

provider:
  name: aws
  stage: prod
  region: ${env:AWS_REGION, env:AWS_DEFAULT_REGION, "us-east-1"}
  deploymentMethod: direct # nobody reviews a change set, and making one is slow
  runtime: python3.13
  architecture: arm64
  memorySize: 512 # bought for the CPU share that comes with it
  timeout: 35 # room for a send that Telegram holds; a table's lease must outlast this
  versionFunctions: false
  logRetentionInDays: 14
  environment:
    TABLE_NAME: ${self:custom.table}
    CLOCK_QUEUE_URL: !Ref ClockQueue
    SECRETS_PARAMETER: ${self:custom.secretsParameter}
    TELEGRAM_BOT_USERNAME: ${env:TELEGRAM_BOT_USERNAME, ""}
    TELEGRAM_API_URL: ${env:TELEGRAM_API_URL, ""}
    # Given, since a function that referred to its own URL would be a circular dependency.
    APP_URL: ${env:APP_URL, ""}
    SOCKET_URL: !Sub wss://${WebsocketsApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/${sls:stage}
    ALLOWED_CHATS: ${env:ALLOWED_CHATS, ""}
    MONTHLY_DEALS: ${env:MONTHLY_DEALS, ""}
    PRIVATE_HANDS: ${env:PRIVATE_HANDS, ""}

functions:
  webhook:
    handler: handler.webhook
    role: !Sub ${WebhookRole.Arn} # given by name, osls adds a DependsOn that cfn-lint flags
    reservedConcurrency: ${env:MAX_CONCURRENCY, null}
    url: true # public: the handler checks Telegram's secret header, or the table page's initData
    events:
      # No $connect or $disconnect: a socket counts from its first frame, until a push finds it gone.
      - websocket: $default
  clock:
    handler: handler.clock
    role: !Sub ${ClockRole.Arn}
    reservedConcurrency: ${env:MAX_CONCURRENCY, null}
    recursiveLoop: Allow # one alarm sets the next, and Lambda would cut that chain after about 16
    events:
      - sqs:
          arn: !GetAtt ClockQueue.Arn
          batchSize: 1 # one slow table may need the whole time-out
          functionResponseType: ReportBatchItemFailures

resources:
  # By way of defaults: osls would also pass `stackParameters` to its first template, which has none.
  Parameters:
    TableIsKept: { Type: String, Default: '${env:TABLE_IS_KEPT, ""}' }
    AlertEmail: { Type: String, Default: '${env:ALERT_EMAIL, ""}' }
    MonthlyBudget: { Type: Number, Default: '${env:MONTHLY_BUDGET, "0"}' }

  extensions:
    WebhookLambdaPermissionWebsockets:
      Properties:
        # osls would let anybody's API call the function.
        SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${WebsocketsApi}/*
      Metadata:
        cfn-lint: { config: { ignore_checks: [W3005] } } # osls's own DependsOn

  Conditions:
    MakesTable: !Equals [!Ref TableIsKept, ""]
    HasAlerts: !Not [!Equals [!Ref AlertEmail, ""]]
    HasBudget: !Not [!Equals [!Ref MonthlyBudget, "0"]]

  Resources:
    Table:
      Type: AWS::DynamoDB::Table
      Condition: MakesTable
      DeletionPolicy: Retain
      UpdateReplacePolicy: Retain
      Properties:
        TableName: ${self:custom.table}
        BillingMode: PAY_PER_REQUEST
        AttributeDefinitions:
          - { AttributeName: pk, AttributeType: S }
          - { AttributeName: sk, AttributeType: S }
        KeySchema:
          - { AttributeName: pk, KeyType: HASH }
          - { AttributeName: sk, KeyType: RANGE }
        TimeToLiveSpecification:
          AttributeName: expires
          Enabled: true
        PointInTimeRecoverySpecification:
          PointInTimeRecoveryEnabled: true

    ClockQueue:
      Type: AWS::SQS::Queue
      Properties:
        # Players are waiting, so a failed alarm comes back soon after its lease ends, for seven minutes.
        VisibilityTimeout: 45
        RedrivePolicy:
          deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn
          maxReceiveCount: 10

    DeadLetterQueue:
      Type: AWS::SQS::Queue
      Properties:
        MessageRetentionPeriod: 1209600 # 14 days, the longest

    # A role each: the one that osls makes is shared, and may create and tag log groups.
    WebhookRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: ${self:custom.lambdaMayAssume}
        Policies:
          - PolicyName: webhook
            PolicyDocument:
              Version: "2012-10-17"
              Statement:
                - Effect: Allow
                  Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query, dynamodb:DeleteItem]
                  Resource: ${self:custom.tableArn}
                - Effect: Allow
                  Action: [sqs:SendMessage]
                  Resource: !GetAtt ClockQueue.Arn
                - Effect: Allow
                  Action: [execute-api:ManageConnections]
                  Resource: ${self:custom.socketsArn}
                - Effect: Allow
                  Action: [ssm:GetParameter]
                  Resource: ${self:custom.secretsArn}
                - Effect: Allow
                  Action: [logs:CreateLogStream, logs:PutLogEvents]
                  Resource: !GetAtt WebhookLogGroup.Arn

    ClockRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: ${self:custom.lambdaMayAssume}
        Policies:
          - PolicyName: clock
            PolicyDocument:
              Version: "2012-10-17"
              Statement:
                - Effect: Allow
                  Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query, dynamodb:DeleteItem]
                  Resource: ${self:custom.tableArn}
                - Effect: Allow
                  # All but the first are for the queue's trigger.
                  Action: [sqs:SendMessage, sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                  Resource: !GetAtt ClockQueue.Arn
                - Effect: Allow
                  Action: [execute-api:ManageConnections]
                  Resource: ${self:custom.socketsArn}
                - Effect: Allow
                  Action: [ssm:GetParameter]
                  Resource: ${self:custom.secretsArn}
                - Effect: Allow
                  Action: [logs:CreateLogStream, logs:PutLogEvents]
                  Resource: !GetAtt ClockLogGroup.Arn

    Alerts:
      Type: AWS::SNS::Topic
      Condition: HasAlerts
      Properties:
        Subscription:
          - { Protocol: email, Endpoint: !Ref AlertEmail }

    WebhookLoggedErrors:
      Type: AWS::Logs::MetricFilter
      Condition: HasAlerts
      Properties:
        LogGroupName: !Ref WebhookLogGroup
        FilterPattern: ${self:custom.loggedError.pattern}
        MetricTransformations: ${self:custom.loggedError.metric}

    ClockLoggedErrors:
      Type: AWS::Logs::MetricFilter
      Condition: HasAlerts
      Properties:
        LogGroupName: !Ref ClockLogGroup
        FilterPattern: ${self:custom.loggedError.pattern}
        MetricTransformations: ${self:custom.loggedError.metric}

    ErrorsAlarm:
      Type: AWS::CloudWatch::Alarm
      Condition: HasAlerts
      Properties:
        AlarmDescription: Thirteen met an error. Run `thirteen logs --errors` and `thirteen doctor`.
        AlarmActions: [!Ref Alerts]
        ComparisonOperator: GreaterThanThreshold
        Threshold: 0
        EvaluationPeriods: 1
        TreatMissingData: notBreaching
        Metrics:
          - { Id: errors, Expression: SUM(METRICS()), ReturnData: true }
          - Id: logged
            ReturnData: false
            MetricStat:
              Metric: { Namespace: Thirteen, MetricName: LoggedErrors }
              Period: 300
              Stat: Sum
          - Id: webhook # its own 503s, its crashes and its time-outs
            ReturnData: false
            MetricStat:
              Metric:
                Namespace: AWS/Lambda
                MetricName: Url5xxCount
                Dimensions: [{ Name: FunctionName, Value: !Ref WebhookLambdaFunction }]
              Period: 300
              Stat: Sum
          - Id: clock
            ReturnData: false
            MetricStat:
              Metric:
                Namespace: AWS/Lambda
                MetricName: Errors
                Dimensions: [{ Name: FunctionName, Value: !Ref ClockLambdaFunction }]
              Period: 300
              Stat: Sum

    WebhookLimitWarnings:
      Type: AWS::Logs::MetricFilter
      Condition: HasAlerts
      Properties:
        LogGroupName: !Ref WebhookLogGroup
        FilterPattern: ${self:custom.limitWarning.pattern}
        MetricTransformations: ${self:custom.limitWarning.metric}

    ClockLimitWarnings:
      Type: AWS::Logs::MetricFilter
      Condition: HasAlerts
      Properties:
        LogGroupName: !Ref ClockLogGroup
        FilterPattern: ${self:custom.limitWarning.pattern}
        MetricTransformations: ${self:custom.limitWarning.metric}

    LimitAlarm:
      Type: AWS::CloudWatch::Alarm
      Condition: HasAlerts
      Properties:
        AlarmDescription: Thirteen has dealt four fifths of MONTHLY_DEALS, or all. Run `thirteen usage`.
        AlarmActions: [!Ref Alerts]
        Namespace: Thirteen
        MetricName: LimitWarnings
        Statistic: Sum
        Period: 60
        ComparisonOperator: GreaterThanThreshold
        Threshold: 0
        EvaluationPeriods: 1
        TreatMissingData: notBreaching

    DeadLettersAlarm:
      Type: AWS::CloudWatch::Alarm
      Condition: HasAlerts
      Properties:
        AlarmDescription: Thirteen gave up on a turn clock. Run `thirteen doctor`.
        AlarmActions: [!Ref Alerts]
        Namespace: AWS/SQS
        MetricName: ApproximateNumberOfMessagesVisible
        Dimensions: [{ Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName }]
        Statistic: Maximum
        Period: 300
        ComparisonOperator: GreaterThanThreshold
        Threshold: 0
        EvaluationPeriods: 1
        TreatMissingData: notBreaching

    Budget:
      Type: AWS::Budgets::Budget
      Condition: HasBudget
      Properties:
        # No name: a new address replaces the budget, which fails if the name is taken.
        Budget:
          BudgetType: COST
          TimeUnit: MONTHLY
          BudgetLimit: { Amount: !Ref MonthlyBudget, Unit: USD }
        NotificationsWithSubscribers:
          - Notification: { NotificationType: ACTUAL, ComparisonOperator: GREATER_THAN, Threshold: 100 }
            Subscribers:
              - { SubscriptionType: EMAIL, Address: !Ref AlertEmail }
