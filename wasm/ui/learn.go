package main

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/learn"
	"localitylab/app/route"
	"localitylab/app/shell"
	"localitylab/app/state"
)

func init() {
	shell.AddView(route.Learn, func(s *state.State) app.UI { return &learn.View{State: s} })
}
