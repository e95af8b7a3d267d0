//go:build !js

package store

import "errors"

func openDatabase() (backend, error) {
	return nil, errors.New("only a browser has IndexedDB")
}
