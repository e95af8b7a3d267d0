package shell

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/route"
	"localitylab/app/share"
	"localitylab/app/state"
)

// Part renders a feature for the open document, usually as &feature.View{State: s}.
type Part func(*state.State) app.UI

var tabs = []struct{ key, title string }{
	{route.Workbench, "Workbench"},
	{route.Compare, "Compare"},
	{route.Placement, "Placement"},
	{route.Experiments, "Experiments"},
	{route.Learn, "Learn"},
}

var (
	views   = map[string]Part{}
	tools   []Part
	compact Compact
)

// AddView gives one of package route's keys its view, which is mounted only while it is shown.
func AddView(key string, view Part) {
	views[key] = view
}

// AddTool puts a part in the header, where it stays mounted. Embeds have no header.
func AddTool(tool Part) {
	tools = append(tools, tool)
}

// Compact renders the workbench as an embed shows it.
type Compact func(*state.State, share.Layout) app.UI

// SetCompact gives embeds their workbench.
func SetCompact(c Compact) {
	compact = c
}
