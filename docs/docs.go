// Package docs holds the part of the manual that the page shows, so that it can be read offline.
package docs

import _ "embed"

// Engine is the Markdown of the engine's rules.
//
//go:embed engine.md
var Engine []byte
