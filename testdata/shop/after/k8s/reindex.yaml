apiVersion: batch/v1
kind: CronJob
metadata:
  name: reindex
spec:
  schedule: "0 */6 * * *"
