package main

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/compare"
	"localitylab/app/embed"
	"localitylab/app/experiments"
	"localitylab/app/importing"
	"localitylab/app/learn"
	"localitylab/app/placement"
	"localitylab/app/route"
	"localitylab/app/share"
	"localitylab/app/shell"
	"localitylab/app/state"
	"localitylab/app/workbench"
	"localitylab/app/workspace"
)

// features lists what the page is made of.
func features(w *workspace.Workspace) shell.Features {
	study := experiments.NewSession(w)
	lessons := learn.NewSession(w)
	results := placement.ExperimentResults{}
	return shell.Features{
		Views: []shell.View{
			{Key: route.Workbench, Title: "Workbench", Render: func() app.UI {
				return &workbench.View{Workspace: w, State: w.Shown().State}
			}},
			{Key: route.Compare, Title: "Compare", Render: func() app.UI {
				return &compare.View{Workspace: w, State: w.Shown().State}
			}},
			{Key: route.Placement, Title: "Placement", Render: func() app.UI {
				return &placement.View{
					Workspace: w, State: w.Shown().State, Compact: route.Embedded(), Experiments: results,
				}
			}},
			{
				Key: route.Experiments, Title: "Experiments", Document: study, CopyActions: study.CopyActions,
				Render: func() app.UI {
					return &experiments.View{State: w.Scenario().State, Session: study, Placement: results}
				},
			},
			{Key: route.Learn, Title: "Learn", Document: lessons, Render: func() app.UI {
				return &learn.View{Session: lessons}
			}},
		},
		Tool:    importing.Button,
		Banner:  func() app.UI { return &importing.Host{Workspace: w} },
		Compact: func(s *state.State, layout share.Layout) app.UI { return &embed.Panels{State: s, Layout: layout} },
	}
}
