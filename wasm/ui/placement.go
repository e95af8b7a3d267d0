package main

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/placement"
	"localitylab/app/route"
	"localitylab/app/shell"
	"localitylab/app/state"
)

func init() {
	shell.AddView(route.Placement, func(s *state.State) app.UI { return &placement.View{State: s, Compact: route.Embedded()} })
}
