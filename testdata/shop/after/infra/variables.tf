variable "report_schedule" {
  default = "0 9 * * 1-5"
}
