package recorder

import (
	"hash/maphash"
	"slices"
)

// MaxDocumentSize is the size of the largest document that is kept, in bytes.
const MaxDocumentSize = 4 << 20

// The limits on the documents of one use in one process. The host chooses among them.
const (
	// Up to maxDistinct documents are kept for having another structure than the others.
	maxDistinct = 24
	// Up to maxDocuments are kept for having a feature that none of the others has.
	maxDocuments = 64
	// maxAlike documents are kept besides, which differ from one of those only in their values.
	maxAlike = 16
	// maxFailed documents that failed are kept besides.
	maxFailed = 8
)

// keptDocuments describes the documents of one use that are in the log.
type keptDocuments struct {
	// succeeded and failed have the hashes of their structures.
	succeeded, failed []uint64
	// contents has the hashes of the bytes of those that succeeded, the alike ones too.
	contents []uint64
	// features has all that occur in those that succeeded.
	features Structure
	// offered counts the bytes of all sampled documents, and wasted those that were scanned and not kept.
	offered, wasted int64
}

// addFailed reports whether a document that failed should be kept, and if so notes that it is.
func (k *keptDocuments) addFailed(structure *Structure) bool {
	hash := structure.hash()
	if len(k.failed) == maxFailed || slices.Contains(k.failed, hash) {
		return false
	}
	k.failed = append(k.failed, hash)
	return true
}

// addSucceeded is like addFailed. content is the hash of the document's bytes.
func (k *keptDocuments) addSucceeded(structure *Structure, content uint64, wantsAlike bool) bool {
	hash := structure.hash()
	if slices.Contains(k.succeeded, hash) {
		alike := len(k.contents) - len(k.succeeded)
		if !wantsAlike || alike == maxAlike || slices.Contains(k.contents, content) {
			return false
		}
		k.contents = append(k.contents, content)
		return true
	}
	if len(k.succeeded) == maxDocuments || len(k.succeeded) >= maxDistinct && structure.CountNew(&k.features) == 0 {
		return false
	}
	k.succeeded = append(k.succeeded, hash)
	k.contents = append(k.contents, content)
	k.features.Add(structure)
	return true
}

// room limits the bytes of all documents of a process. Small documents have room
// of their own, so that large ones cannot leave the later types without any.
type room struct{ usedBySmall, usedByLarge int }

const (
	smallDocumentSize = 16 << 10
	roomSize          = 32 << 20 // for each of the two sizes
)

// usedBy returns the count that a document of this size adds to.
func (r *room) usedBy(size int) *int {
	if size <= smallDocumentSize {
		return &r.usedBySmall
	}
	return &r.usedByLarge
}

func (r *room) fits(size int) bool {
	return size <= MaxDocumentSize && *r.usedBy(size)+size <= roomSize
}

// isMostlyFree reports whether there is room to spare for a document that adds little variety.
func (r *room) isMostlyFree(size int) bool { return *r.usedBy(size)+size <= roomSize/4 }

// shouldScan reports whether a document is worth finding the structure of. Scanning takes
// about as long as encoding, so once it has long found nothing new, it is done less often.
func (r *Recorder) shouldScan(u *use, size int) bool {
	const (
		freeWaste = 8 << 20 // bytes
		scanOneIn = 16
	)
	r.mu.Lock()
	defer r.mu.Unlock()
	u.documents.offered += int64(size)
	return r.room.fits(size) && u.documents.wasted <= freeWaste+u.documents.offered/scanOneIn
}

// isKept reports whether the document with this hash is in the log. Hashing is much
// quicker than scanning, so a test that repeats a large document wastes nothing.
func (r *Recorder) isKept(u *use, content uint64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Contains(u.documents.contents, content)
}

// offer logs a document if it adds variety. encoded is the value that it was made from, or nil.
func (r *Recorder) offer(s *sampledCall, document Document, encoded any) {
	size := len(document.Data)
	content := maphash.Bytes(r.seed, document.Data)
	if !document.Failed && r.isKept(s.use, content) {
		return
	}
	s.structure.Scan(document.Data)
	r.mu.Lock()
	defer r.mu.Unlock()
	kept := &s.use.documents
	isWanted := false
	switch {
	case !r.room.fits(size):
	case document.Failed:
		isWanted = kept.addFailed(&s.structure)
	default:
		isWanted = kept.addSucceeded(&s.structure, content, r.room.isMostlyFree(size))
	}
	if !isWanted {
		kept.wasted += int64(size)
		return
	}
	*r.room.usedBy(size) += size
	if encoded != nil {
		document.Held = findHeld(encoded, r.mainPackage)
	}
	r.log.writeDocument(s.use.id, document)
}
