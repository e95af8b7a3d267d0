// Command ui is the page's interface. Each other file in this folder mounts one feature in it.
package main

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/shell"
)

func main() {
	app.RouteWithRegexp(".*", shell.New)
	app.RunWhenOnBrowser()
}
