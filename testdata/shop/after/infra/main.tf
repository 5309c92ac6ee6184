resource "google_cloud_scheduler_job" "report" {
  name      = "report"
  schedule  = var.report_schedule
  time_zone = "Europe/Berlin"
}
