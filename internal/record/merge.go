package record

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/record/recorder"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A callerKind is what the uses of one type and operation differ in. They are sorted in this order.
type callerKind int

const (
	fromCode callerKind = iota
	fromTest
	fromElsewhere
)

// A typeAndOp has a type's name, and its fields as text.
type typeAndOp struct {
	name, fields string
	op           result.Op
}

type useKey struct {
	typeAndOp
	from callerKind
}

func (k useKey) compare(other useKey) int {
	return cmp.Or(cmp.Compare(k.name, other.name), cmp.Compare(k.fields, other.fields),
		cmp.Compare(k.op, other.op), cmp.Compare(k.from, other.from))
}

// A mergedUse is a use as all logs have it. Its documents are still on disk.
type mergedUse struct {
	Use
	key    useKey
	logged map[documentKey]*loggedDocument
}

type mergedUses map[useKey]*mergedUse

func (m mergedUses) sorted() []*mergedUse {
	return slices.SortedFunc(maps.Values(m), func(a, b *mergedUse) int { return a.key.compare(b.key) })
}

// readLogs merges the logs of all processes. The result does not depend on their names or their order.
func readLogs(ctx context.Context, dir string, logs []fs.DirEntry) ([]Use, error) {
	merged := mergedUses{}
	for _, log := range logs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := merged.addLog(filepath.Join(dir, log.Name())); err != nil {
			return nil, fmt.Errorf("reading what was recorded: %w", err)
		}
	}
	sorted := merged.sorted()
	if err := chooseDocuments(sorted, maxTotalBytes); err != nil {
		return nil, fmt.Errorf("reading what was recorded: %w", err)
	}
	var uses []Use
	for _, u := range sorted {
		uses = append(uses, u.Use)
	}
	return uses, nil
}

func (m mergedUses) addLog(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	log := bufio.NewReader(file)
	var uses []*mergedUse // by their id in this log
	var offset int64
	for {
		entry, err := recorder.ReadEntry(log)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case entry.Use != nil:
			uses = append(uses, m.addUse(*entry.Use))
		case entry.UseID >= len(uses):
			return nil // the rest is damaged
		case entry.Work != nil:
			uses[entry.UseID].addWork(*entry.Work)
		default:
			uses[entry.UseID].addDocument(*entry.Document, path, offset)
		}
		offset += entry.Size
	}
}

// addWork adds calls that all had documents of one size.
func (u *mergedUse) addWork(work recorder.Work) {
	size := int(work.Bytes / max(work.Calls, 1))
	class := recorder.ClassOfSize(size)
	u.Work[class] = u.Work[class].Plus(result.Work{Calls: work.Calls, Bytes: work.Bytes})
	u.IntoFilled = u.IntoFilled || work.IntoFilled
	if size > recorder.MaxDocumentSize {
		u.TooLarge += work.Calls
	}
}

// addUse returns the merged use for one in a log. Of several callers, it keeps the first by file and line.
func (m mergedUses) addUse(logged recorder.Use) *mergedUse {
	use := Use{Type: Type(logged.Type), Op: wire.Decode, Caller: Caller(logged.Caller)}
	use.Caller.File = filepath.FromSlash(use.Caller.File)
	if logged.Op == recorder.Encode {
		use.Op = wire.Encode
	}
	key := useKey{typeAndOp: typeAndOp{use.Type.Name, fmt.Sprintf("%q", use.Type.Fields), use.Op}}
	switch {
	case use.Caller == Caller{}:
		key.from = fromElsewhere
	case use.Caller.InTest:
		key.from = fromTest
	}

	merged := m[key]
	if merged == nil {
		use.Work = map[recorder.SizeClass]result.Work{}
		merged = &mergedUse{Use: use, key: key, logged: map[documentKey]*loggedDocument{}}
		m[key] = merged
	}
	if cmp.Or(cmp.Compare(use.Caller.File, merged.Caller.File), cmp.Compare(use.Caller.Line, merged.Caller.Line)) < 0 {
		merged.Caller = use.Caller
	}
	return merged
}
