# For osls 4, the open fork of the Serverless Framework. `make package` builds the zip.
service: thirteen
frameworkVersion: "4"
configValidationMode: error

custom:
  # A SecureString holding {"token": "…", "webhook_secret": "…"}. The functions read it as they
  # start, because a value given here would lie in plain text in the template and the console.
  secretsParameter: /${self:service}/${sls:stage}/secrets

package:
  artifact: dist/lambda.zip

provider:
  name: aws
  stage: prod
  region: ${env:AWS_REGION, env:AWS_DEFAULT_REGION, "us-east-1"}
  runtime: python3.13
  architecture: arm64
  memorySize: 512 # bought for the CPU share that comes with it
  timeout: 20 # a table's lease must outlast this
  versionFunctions: false
  logRetentionInDays: 14
  environment:
    TABLE_NAME: !Ref Table
    CLOCK_QUEUE_URL: !Ref ClockQueue
    SECRETS_PARAMETER: ${self:custom.secretsParameter}
    TELEGRAM_BOT_USERNAME: ${env:TELEGRAM_BOT_USERNAME}
    ALLOWED_CHATS: ${env:ALLOWED_CHATS, ""}
  iam:
    role:
      # osls adds what the logs and the queue's trigger need.
      statements:
        - Effect: Allow
          Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
          Resource: !GetAtt Table.Arn
        - Effect: Allow
          Action: [sqs:SendMessage]
          Resource: !GetAtt ClockQueue.Arn
        - Effect: Allow
          Action: [ssm:GetParameter]
          Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${self:custom.secretsParameter}

functions:
  webhook:
    handler: handler.webhook
    url: true # public: the handler checks Telegram's secret header
  clock:
    handler: handler.clock
    recursiveLoop: Allow # one alarm sets the next, and Lambda would cut that chain after about 16
    events:
      - sqs:
          arn: !GetAtt ClockQueue.Arn
          batchSize: 1 # one slow table may need the whole time-out
          functionResponseType: ReportBatchItemFailures

resources:
  Resources:
    Table:
      Type: AWS::DynamoDB::Table
      DeletionPolicy: Retain
      UpdateReplacePolicy: Retain
      Properties:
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
        # Players are waiting, so a failed alarm comes back soon after the time-out, for five minutes.
        VisibilityTimeout: 30
        RedrivePolicy:
          deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn
          maxReceiveCount: 10

    DeadLetterQueue:
      Type: AWS::SQS::Queue
      Properties:
        MessageRetentionPeriod: 1209600 # 14 days, the longest

  Outputs:
    TableName:
      Value: !Ref Table
    ClockQueueUrl:
      Value: !Ref ClockQueue
    DeadLetterQueueUrl:
      Value: !Ref DeadLetterQueue
