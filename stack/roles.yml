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

  PageRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda-may-assume
      Policies:
        - PolicyName: page
          PolicyDocument:
            Version: '2012-10-17'
            Statement:
              - { Effect: Allow, Action: *write-logs, Resource: { Fn::GetAtt: [PageLogGroup, Arn] } }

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

  NiuniuRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda-may-assume
      Policies:
        - PolicyName: niuniu
          PolicyDocument:
            Version: '2012-10-17'
            Statement:
              - { Effect: Allow, Action: *write-logs, Resource: { Fn::GetAtt: [NiuniuLogGroup, Arn] } }
              - *store-records
              - *spill-records

  SweepRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda-may-assume
      Policies:
        - PolicyName: sweep
          PolicyDocument:
            Version: '2012-10-17'
            Statement:
              - { Effect: Allow, Action: *write-logs, Resource: { Fn::GetAtt: [SweepLogGroup, Arn] } }
              - Effect: Allow
                Action: &take-messages [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: { Fn::GetAtt: [UploadQueue, Arn] }
              - &queue-files { Effect: Allow, Action: sqs:SendMessage, Resource: { Fn::GetAtt: [BatchQueue, Arn] } }
              - &keep-jobs
                Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem]
                Resource: { Fn::GetAtt: [JobTable, Arn] }
              # Without this right, S3 answers 403 and not 404 for a missing key.
              - &list-bucket { Effect: Allow, Action: s3:ListBucket, Resource: { Fn::GetAtt: [BatchBucket, Arn] } }
              - &keep-refunds
                Effect: Allow
                Action: [s3:GetObject, s3:PutObject, s3:DeleteObject]
                Resource: { Fn::Sub: '${BatchBucket.Arn}/refunds/*' }
              # The rest is for moving a file to failed/. A copy takes the object's tags along.
              - *store-records
              - &take-inputs
                Effect: Allow
                Action: [s3:GetObject, s3:GetObjectTagging, s3:DeleteObject]
                Resource: { Fn::Sub: '${BatchBucket.Arn}/inbox/*' }
              - &remove-summaries
                Effect: Allow
                Action: s3:DeleteObject
                Resource: { Fn::Sub: '${BatchBucket.Arn}/outbox/*.summary.json' }
              - Effect: Allow
                Action: [s3:PutObject, s3:PutObjectTagging]
                Resource: { Fn::Sub: '${BatchBucket.Arn}/failed/*' }

  WorkerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda-may-assume
      Policies:
        - PolicyName: worker
          PolicyDocument:
            Version: '2012-10-17'
            Statement:
              - { Effect: Allow, Action: *write-logs, Resource: { Fn::GetAtt: [WorkerLogGroup, Arn] } }
              - { Effect: Allow, Action: *take-messages, Resource: { Fn::GetAtt: [BatchQueue, Arn] } }
              - *queue-files
              - *keep-jobs
              - *keep-refunds
              - *store-records
              - *list-bucket
              - *take-inputs
              - *remove-summaries
              - Effect: Allow
                Action: [s3:PutObject, s3:AbortMultipartUpload]
                Resource: { Fn::Sub: '${BatchBucket.Arn}/outbox/*' }
              - Effect: Allow
                Action: [s3:PutObject, s3:PutObjectTagging]
                Resource: [{ Fn::Sub: '${BatchBucket.Arn}/done/*' }, { Fn::Sub: '${BatchBucket.Arn}/failed/*' }]

  HistoryRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda-may-assume
      Policies:
        - PolicyName: history
          PolicyDocument:
            Version: '2012-10-17'
            Statement:
              - { Effect: Allow, Action: *write-logs, Resource: { Fn::GetAtt: [HistoryLogGroup, Arn] } }
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:Query]
                Resource: { Fn::GetAtt: [QueryTable, Arn] }
              - { Effect: Allow, Action: dynamodb:Query, Resource: { Fn::Sub: '${QueryTable.Arn}/index/by-ref' } }

  DrainRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda-may-assume
      Policies:
        - PolicyName: drain
          PolicyDocument:
            Version: '2012-10-17'
            Statement:
              - { Effect: Allow, Action: *write-logs, Resource: { Fn::GetAtt: [DrainLogGroup, Arn] } }
              - { Effect: Allow, Action: *take-messages, Resource: { Fn::GetAtt: [SpillQueue, Arn] } }
              - *store-records

  ReportRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda-may-assume
      Policies:
        - PolicyName: report
          PolicyDocument:
            Version: '2012-10-17'
            Statement:
              - { Effect: Allow, Action: *write-logs, Resource: { Fn::GetAtt: [ReportLogGroup, Arn] } }
              - { Effect: Allow, Action: dynamodb:Query, Resource: { Fn::GetAtt: [QueryTable, Arn] } }
              - *list-bucket
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject]
                Resource: { Fn::Sub: '${BatchBucket.Arn}/reports/*' }
