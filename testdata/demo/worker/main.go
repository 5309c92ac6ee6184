// Worker settles the day's payments.
package main

import (
	"log"

	"github.com/robfig/cron/v3"
)

const settlement = "CRON_TZ=America/New_York 30 2 * * *"

func main() {
	c := cron.New()
	if _, err := c.AddFunc(settlement, settle); err != nil {
		log.Fatal(err)
	}
	c.Run()
}

func settle() { log.Println("settled") }
