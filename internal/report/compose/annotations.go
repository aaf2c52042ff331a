package compose

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Annotations returns the answer, and a note for each difference that the user has not
// accepted, the worst first. Only an audit knows the lines of code that they belong to.
func Annotations(r *result.Result) outline.Annotations {
	if r.Audit != nil {
		return newAudit(r).annotations()
	}
	all := outline.Annotations{Summary: Failures(r)}
	for i := range r.Workloads {
		w := workload{Workload: &r.Workloads[i], result: r}
		all.Summary = append(all.Summary, w.named(w.answer().Sentences)...)
		for _, c := range w.searched() {
			all.Notes = append(all.Notes, searchAnnotation(c.Candidate, c.Search))
		}
		for _, c := range w.Checks {
			for _, f := range c.Findings {
				if f.Accepted {
					continue
				}
				note := annotation(f.Reach(), c.Candidate.String(), w.Name, w.finding(f, 0))
				if c.Unasked {
					note.Level = outline.Notice // it fails nothing
				}
				all.Notes = append(all.Notes, note)
			}
		}
	}
	return all
}

// placesAnnotated is the most places of one cause that get a note.
const placesAnnotated = 10

// annotations gives every cause one note before any gets a second, since only the first few are shown.
func (a audit) annotations() outline.Annotations {
	all := outline.Annotations{Summary: a.answer().Sentences}
	all.Notes = a.gapAnnotations()
	for _, c := range a.searched() {
		all.Notes = append(all.Notes, searchAnnotation(c.ID, c.Search))
	}
	open := lists.Filter(a.Causes, func(c result.AuditCause) bool { return !c.Accepted })
	byCause := lists.Map(open, a.annotationsOf)
	for turn := range placesAnnotated {
		for _, notes := range byCause {
			if turn < len(notes) {
				all.Notes = append(all.Notes, notes[turn])
			}
		}
	}
	return all
}

// gapAnnotations has one note for each kind of gap that keeps a strict run from passing.
func (a audit) gapAnnotations() []outline.Annotation {
	var notes []outline.Annotation
	addList := func(list outline.List) {
		notes = append(notes, outline.Annotation{
			Level: outline.Warning,
			Title: strings.TrimSuffix(list.Title, ":"),
			Lines: lists.Map(list.Items, func(item outline.Item) string { return item.Text }),
		})
	}
	if uncompared := a.uncompared(); len(uncompared.Items) > 0 {
		addList(uncompared)
	}
	if decide.UncheckedType(a.Audit) != nil {
		addList(a.skipped())
	}
	if decide.BrokenPackage(a.Audit) != nil {
		addList(outline.List{Title: "Broken packages", Items: []outline.Item{{Text: a.packagesBroken()}}})
	}
	if decide.TypeWithDocumentsLeftOut(a.Audit) != nil {
		addList(outline.List{Title: "Documents left out", Items: []outline.Item{{Text: a.documentsLeftOut()}}})
	}
	return notes
}

// annotationsOf returns the notes for the first places of a cause that are in the repository.
// If it has no such place, its one note is for no line.
func (a audit) annotationsOf(c result.AuditCause) []outline.Annotation {
	shown := a.causeAt(c, "")
	shown.Extent = extentOf(c)
	most := placesAnnotated
	if c.Reach() == result.OnExoticData || c.AnyType {
		most = 1
	}

	places := openPlaces(c)
	annotated := places
	if c.AnyType && len(c.ReliedOn) > 0 {
		annotated = lists.Map(c.ReliedOn, placeAt) // the call says more than the field of the example
	}
	var notes []outline.Annotation
	for _, p := range annotated {
		file := a.fileInRepository(p)
		if file == "" {
			continue
		}
		reach := c.Reach()
		if reach == result.OnSamples && !p.Recorded && places[0].Recorded {
			reach = result.OnOrdinaryData // here only a probe shows it
		}
		note := annotation(reach, c.Candidate.String(), a.fieldName(p), shown)
		note.File = file
		note.Line = p.Line
		notes = append(notes, note)
		if len(notes) == most {
			break
		}
	}
	// What breaks on the recorded documents is an error, even if all those places are elsewhere.
	if len(notes) == 0 || notes[0].Level != levelOf(c.Reach()) {
		note := annotation(c.Reach(), c.Candidate.String(), a.firstPlaces(places), shown)
		notes = append([]outline.Annotation{note}, notes...)
	}
	if a.Candidate(c.Candidate).Unasked {
		for i := range notes {
			notes[i].Level = outline.Notice // it fails nothing
		}
	}
	return notes
}

// placeAt returns the place for an entry of [result.Finding.ReliedOn].
func placeAt(fileAndLine string) result.Place {
	colon := strings.LastIndexByte(fileAndLine, ':')
	line, _ := strconv.Atoi(fileAndLine[colon+1:]) // without a line, the note is for the whole file
	return result.Place{File: fileAndLine[:max(colon, 0)], Line: line}
}

// fileInRepository returns a place's file relative to the repository's root. It is empty if it lies outside.
func (a audit) fileInRepository(p result.Place) string { return inRepository(a.Dir, p.File) }

func levelOf(reach result.Reach) outline.Level {
	switch reach {
	case result.OnSamples:
		return outline.Error
	case result.OnOrdinaryData:
		return outline.Warning
	}
	return outline.Notice
}

// annotation words a candidate's finding about a subject, which is a field or a type.
func annotation(reach result.Reach, candidate, subject string, f outline.Finding) outline.Annotation {
	titles := map[result.Reach]string{
		result.OnSamples:      "%s breaks on your data",
		result.OnOrdinaryData: "%s has a hazard",
		result.OnExoticData:   "%s has an exotic hazard",
	}
	title := fmt.Sprintf(titles[reach], candidate)
	if subject != "" {
		title += ": " + subject
	}
	lines := []string{f.Headline()}
	for _, term := range f.Evidence {
		lines = append(lines, term.Name+": "+term.Text)
	}
	lines = append(lines, f.Note, f.Remedy)
	return outline.Annotation{Level: levelOf(reach), Title: title, Lines: lists.NonEmpty(lines)}
}
