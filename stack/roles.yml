# One role a function. The framework adds log and SQS rights only to its default role, so they are written out here.
Resources:
  AuthorizerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: &lambda-may-assume
        Version: '2012-10-17'
        Statement:
          - { Effect: Allow, Principal: { Service: lambda.amazonaws.com }, Action: sts:AssumeRole }
      Policies:
        - PolicyName: authorizer
          PolicyDocument:
            Version: '2012-10-17'
            Statement:
              - Effect: Allow
                Action: &write-logs [logs:CreateLogStream, logs:PutLogEvents]
                Resource: { Fn::GetAtt: [AuthorizerLogGroup, Arn] }

  StraightRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda-may-assume
      Policies:
        - PolicyName: straight
          PolicyDocument:
            Version: '2012-10-17'
            Statement:
              - { Effect: Allow, Action: *write-logs, Resource: { Fn::GetAtt: [StraightLogGroup, Arn] } }
              - &store-records { Effect: Allow, Action: dynamodb:PutItem, Resource: { Fn::GetAtt: [QueryTable, Arn] } }
              - &spill-records { Effect: Allow, Action: sqs:SendMessage, Resource: { Fn::GetAtt: [SpillQueue, Arn] } }

  ExpectationRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda-may-assume
      Policies:
        - PolicyName: expectation
          PolicyDocument:
            Version: '2012-10-17'
            Statement:
              - { Effect: Allow, Action: *write-logs, Resource: { Fn::GetAtt: [ExpectationLogGroup, Arn] } }
              - *store-records
              - *spill-records
