package jobs

func refused() { newServer().minutes.AddFunc("61 25 * * *", nil) }
