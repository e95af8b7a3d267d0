package main

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/route"
	"localitylab/app/shell"
	"localitylab/app/state"
	"localitylab/app/workbench"
)

func init() {
	shell.AddView(route.Workbench, func(s *state.State) app.UI { return &workbench.View{State: s} })
}
