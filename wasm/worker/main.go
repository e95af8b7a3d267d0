//go:build js

// Command worker is the core without the interface, which locality.js runs in a Web Worker.
package main

import "localitylab/wasm/serve"

func main() {
	serve.Forever()
}
