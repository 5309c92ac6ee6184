apiVersion: batch/v1
kind: CronJob
metadata:
  name: invoices
spec:
  schedule: "30 2 * * *"
  timeZone: America/New_York
