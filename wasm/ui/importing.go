package main

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/importing"
	"localitylab/app/shell"
	"localitylab/app/state"
)

func init() {
	shell.AddTool(func(*state.State) app.UI { return importing.Button() })
	shell.AddTool(func(s *state.State) app.UI { return &importing.Host{State: s} })
}
