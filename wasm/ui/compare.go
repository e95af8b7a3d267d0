package main

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/compare"
	"localitylab/app/route"
	"localitylab/app/shell"
	"localitylab/app/state"
)

func init() {
	shell.AddView(route.Compare, func(s *state.State) app.UI { return &compare.View{State: s} })
}
