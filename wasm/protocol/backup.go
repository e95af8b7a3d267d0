package protocol

// Record is a stored record on its way into or out of a backup.
type Record struct {
	Key  string `json:"key"`
	Text Bytes  `json:"text"`
	Blob *Blob  `json:"blob"`
}

// Backup writes records as a zip file.
var Backup = Op[[]Record, Blob]{Name: "backup"}

// Restore reads what Backup wrote.
var Restore = Op[File, []Record]{Name: "restore"}
