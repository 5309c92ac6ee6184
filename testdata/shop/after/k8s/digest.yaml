apiVersion: batch/v1
kind: CronJob
metadata:
  name: digest
spec:
  schedule: "0 0 * * *"
  suspend: true
