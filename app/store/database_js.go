package store

import (
	"context"
	"errors"
	"syscall/js"
	"time"

	"github.com/hack-pad/go-indexeddb/idb"
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"localitylab/app/browser"
)

const (
	databaseName = "locality-lab"
	storeName    = "records" // its values are {text, blob}
)

type database struct{ *idb.Database }

func openDatabase() (backend, error) {
	// go-indexeddb does not report an open that another tab blocks.
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	handle := js.Global().Get("localityPage").Get("indexedDB")
	if !handle.Truthy() {
		return nil, errors.New("this browser has no IndexedDB")
	}
	factory, err := idb.WrapFactory(handle)
	if err != nil {
		return nil, err
	}
	request, err := factory.Open(context.Background(), databaseName, 1, func(db *idb.Database, _, _ uint) error {
		_, _ = db.CreateObjectStore(storeName, idb.ObjectStoreOptions{}) // returning its error would panic; later calls fail
		return nil
	})
	if err != nil {
		return nil, err
	}
	db, err := request.Await(ctx)
	return database{db}, errors.Join(err, ctx.Err())
}

func (db database) begin(mode idb.TransactionMode) (*idb.Transaction, *idb.ObjectStore, error) {
	tx, err := db.Transaction(mode, storeName)
	if err != nil {
		return nil, nil, err
	}
	records, err := tx.ObjectStore(storeName)
	return tx, records, err
}

func (db database) list(from, to string) ([]Record, error) {
	_, records, err := db.begin(idb.TransactionReadOnly)
	if err != nil {
		return nil, err
	}
	keys, err := idb.NewKeyRangeBound(js.ValueOf(from), js.ValueOf(to), false, false)
	if err != nil {
		return nil, err
	}
	request, err := records.GetAllKeysRange(keys, 0)
	if err != nil {
		return nil, err
	}
	found, err := request.Await(context.Background())
	if err != nil {
		return nil, err
	}
	list := make([]Record, len(found))
	for i, key := range found {
		if list[i], err = db.get(key.String()); err != nil {
			list[i] = Record{Key: key.String()} // a record that the browser cannot read must not hide the rest
		}
	}
	return list, nil
}

func (db database) get(key string) (Record, error) {
	_, records, err := db.begin(idb.TransactionReadOnly)
	if err != nil {
		return Record{}, err
	}
	return read(records, key)
}

func read(records *idb.ObjectStore, key string) (Record, error) {
	record := Record{Key: key}
	request, err := records.Get(js.ValueOf(key))
	if err != nil {
		return record, err
	}
	value, err := request.Await(context.Background())
	if err != nil || value.Type() != js.TypeObject {
		return record, err
	}
	if text := value.Get("text"); text.Type() == js.TypeString {
		record.Text = text.String()
	}
	if blob := value.Get("blob"); blob.InstanceOf(js.Global().Get("Blob")) {
		record.Blob = new(browser.BlobToGo(app.ValueOf(blob)))
	}
	return record, nil
}

func (db database) update(key string, decide func(string) Change) error {
	tx, records, err := db.begin(idb.TransactionReadWrite)
	if err != nil {
		return err
	}
	present, err := read(records, key)
	if err != nil {
		return err
	}
	if err = write(records, decide(present.Text)); err != nil {
		_ = tx.Abort() // it may have ended already
	} else {
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel() // frees the listeners
		err = tx.Await(ctx)
	}
	if errors.Is(err, idb.NewDOMException("QuotaExceededError")) {
		return ErrFull
	}
	return err
}

func write(records *idb.ObjectStore, change Change) error {
	for _, key := range change.Delete {
		if _, err := records.Delete(js.ValueOf(key)); err != nil {
			return err
		}
	}
	for _, record := range change.Put {
		value := js.ValueOf(map[string]any{"text": record.Text})
		if record.Blob != nil {
			app.ValueOf(value).Set("blob", browser.BlobToJS(*record.Blob))
		}
		if _, err := records.PutKey(js.ValueOf(record.Key), value); err != nil {
			return err
		}
	}
	return nil
}
