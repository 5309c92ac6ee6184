resource "google_cloud_scheduler_job" "invoices" {
  name      = "invoices"
  schedule  = "0 0 15 * 0-6"
  time_zone = "Asia/Tokyo"
}

resource "aws_cloudwatch_event_rule" "prices" {
  description         = "Refresh prices at 06:00, Monday to Friday"
  schedule_expression = "cron(0 6 ? * MON-FRI *)"
}
