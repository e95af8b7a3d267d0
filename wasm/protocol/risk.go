package protocol

import "localitylab/algo/report"

// Risk counts what losing nodes would cost.
var Risk = Op[RiskRequest, *report.Risk]{Name: "risk"}

// RiskCSV writes the request's Table.
var RiskCSV = Op[RiskRequest, Blob]{Name: "riskCSV"}

// Replicate gives a document's data the placement of the request's replication factor.
var Replicate = Op[RiskRequest, *Document]{Name: "replicate"}

// RiskRequest is a question about a document's data.
type RiskRequest struct {
	Document *Document           `json:"document"`
	Question report.RiskQuestion `json:"question"`
	Table    string              `json:"table"`
}
