"""What a deployment needs and moto's CloudFormation lacks."""

from moto.awslambda.models import lambda_backends
from moto.cloudformation.parsing import get_model_map
from moto.core.common_models import CloudFormationModel


class FunctionUrl(CloudFormationModel):
    """moto has function URLs, but does not make one for a template."""

    def __init__(self, url):
        self.physical_resource_id = url

    @staticmethod
    def cloudformation_type():
        return "AWS::Lambda::Url"

    @staticmethod
    def cloudformation_name_type():
        return None

    @classmethod
    def has_cfn_attr(cls, attr):
        return attr == "FunctionUrl"

    def get_cfn_attribute(self, attribute_name):
        return self.physical_resource_id

    @classmethod
    def create_from_cloudformation_json(cls, name, resource, account_id, region_name, **kwargs):
        properties = resource["Properties"]
        function = lambda_backends[account_id][region_name].get_function(properties["TargetFunctionArn"])
        return cls(function.create_url_config(properties).url)


get_model_map.cache_clear()
