apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
spec:
  schedule: "* */2 * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: backup
              image: example/backup:2.1
