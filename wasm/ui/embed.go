package main

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/embed"
	"localitylab/app/share"
	"localitylab/app/shell"
	"localitylab/app/state"
)

func init() {
	shell.SetCompact(func(s *state.State, layout share.Layout) app.UI { return &embed.Panels{State: s, Layout: layout} })
}
