package shell

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/route"
	"localitylab/app/share"
	"localitylab/app/state"
	"localitylab/app/undo"
	"localitylab/app/workspace"
)

// View is one of the page's views. It lasts as long as the page, and what it renders only while it is shown.
type View struct {
	Key, Title string
	Render     func() app.UI
	// Document is what the header names, undoes and shares. Without it, that is the workspace's shown scenario.
	Document Document
	// CopyActions, if set, adds buttons to the notice above a copy that came from this view.
	CopyActions func(*workspace.Document) app.UI
}

// Document is what a view other than those of scenarios is about, such as a study.
type Document interface {
	undo.Undoable
	// Name is shown in the header, as a field with that label if the label is not "".
	Name() (label, name string)
	Rename(name string)
	Subject() share.Subject
}

// Features is what the page is made of.
type Features struct {
	Views []View // in the order of the header
	// Tool stays mounted in the header, and Banner under it. Embeds have neither.
	Tool, Banner func() app.UI
	// Compact renders the workbench as an embed shows it.
	Compact func(*state.State, share.Layout) app.UI
}

// view is the view with a key, or the first.
func (f Features) view(key string) View {
	for _, v := range f.Views {
		if v.Key == key {
			return v
		}
	}
	return f.Views[0]
}

// document is what the present view is about.
func (f Features) document(w *workspace.Workspace) Document {
	if own := f.view(route.View()).Document; own != nil {
		return own
	}
	return shownScenario{w.Shown().State}
}

type shownScenario struct{ *state.State }

func (s shownScenario) Name() (label, name string) { return "Scenario name", s.Scenario().Name }

func (s shownScenario) Subject() share.Subject { return share.Scenario(s.Document()) }
