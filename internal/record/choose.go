package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/record/recorder"
)

// The limits on the documents in a report.
const (
	// maxDocuments is for one type in one operation, from all kinds of caller together.
	maxDocuments = 24
	// One in every failedOneIn of them is a document that failed, while there are both kinds.
	failedOneIn = 6
	// maxTotalBytes is for all types together.
	maxTotalBytes = 64 << 20
)

// chooseDocuments gives the uses their documents. Each gets its best one before any gets
// its second, so that the limits leave none without documents while others have many.
func chooseDocuments(uses []*mergedUse, room int) error {
	type choice struct {
		use      *mergedUse
		document *loggedDocument
		rank     int
	}
	var choices []choice
	for _, use := range uses {
		for rank, document := range use.rankedDocuments() {
			choices = append(choices, choice{use, document, rank})
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.document.size, b.document.size))
	})

	chosen := map[typeAndOp]int{}
	for _, c := range choices {
		if chosen[c.use.key.typeAndOp] == maxDocuments || c.document.size > room {
			continue
		}
		document, err := c.document.load()
		if err != nil {
			return err
		}
		if c.use.Op == wire.Encode {
			document.Data = withoutIndentation(document.Data)
		}
		c.use.Documents = append(c.use.Documents, document)
		chosen[c.use.key.typeAndOp]++
		room -= c.document.size
	}
	return nil
}

// withoutIndentation returns a document as Marshal would write it. Most libraries indent while they encode.
func withoutIndentation(document []byte) []byte {
	var compact bytes.Buffer
	if err := json.Compact(&compact, document); err != nil {
		return document
	}
	return compact.Bytes()
}

// rankedDocuments returns a use's documents, with the most useful first.
func (u *mergedUse) rankedDocuments() []*loggedDocument {
	var succeeded, failed []*loggedDocument
	for _, document := range u.logged {
		if document.failed {
			failed = append(failed, document)
		} else {
			succeeded = append(succeeded, document)
		}
	}
	ranked := mostVaried(succeeded)
	for i, document := range mostVaried(failed) {
		// The first comes early, in case the limits leave room for only a few.
		ranked = slices.Insert(ranked, min(2+i*failedOneIn, len(ranked)), document)
	}
	return ranked
}

// mostVaried returns up to maxDocuments. The smallest one of each structure comes before any other.
func mostVaried(documents []*loggedDocument) []*loggedDocument {
	slices.SortFunc(documents, (*loggedDocument).compare)
	var distinct, alike []*loggedDocument
	seen := map[recorder.Structure]bool{}
	for _, document := range documents {
		if seen[document.structure] {
			alike = append(alike, document)
		} else {
			distinct = append(distinct, document)
		}
		seen[document.structure] = true
	}
	varied := append(byNewFeatures(distinct), alike...)
	return varied[:min(len(varied), maxDocuments)]
}

// byNewFeatures returns up to maxDocuments. Each has the most features that those before it lack.
func byNewFeatures(documents []*loggedDocument) []*loggedDocument {
	var varied []*loggedDocument
	var known recorder.Structure
	for len(documents) > 0 && len(varied) < maxDocuments {
		best := 0
		mostNew := 0
		for i, document := range documents {
			count := document.structure.CountNew(&known)
			if count > mostNew {
				best = i
				mostNew = count
			}
		}
		varied = append(varied, documents[best])
		known.Add(&documents[best].structure)
		documents = slices.Delete(documents, best, best+1)
	}
	return varied
}
