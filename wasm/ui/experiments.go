package main

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/experiments"
	"localitylab/app/route"
	"localitylab/app/shell"
	"localitylab/app/state"
)

func init() {
	session := &experiments.Session{}
	shell.AddView(route.Experiments, func(s *state.State) app.UI { return &experiments.View{State: s, Session: session} })
}
