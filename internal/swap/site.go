package swap

import (
	"go/token"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Site is a place in the user's code, with the full path of its file.
type Site struct {
	result.Site
	Path string
	// From is the library and configuration that the code uses there. If Custom is set, it is
	// only the nearest: the code has settings or options of its own, or they are not known.
	From   candidate.ID
	Custom bool
}

// site returns the place of pos, where name is used. It ignores //line comments,
// because the patch applies to the file as it is on disk.
func (p *Program) site(pos token.Pos, name string) Site {
	position := p.fset.PositionFor(pos, false)
	return Site{
		Site: result.Site{File: p.scope.Name(position.Filename), Line: position.Line, Name: name},
		Path: position.Filename,
	}
}

// siteOf returns the place of a use.
func (p *Program) siteOf(u use) Site {
	site := p.site(u.expr.Pos(), u.label())
	site.From, site.Custom = u.configuration()
	if earlier := p.sharedSourceOf(u); earlier != nil {
		site.From = earlier.options.ID
		site.Custom = earlier.options.Custom
	}
	return site
}

// because returns the site with the reason why it is not swapped.
func (s Site) because(r reason) Site {
	s.Reason = r.String()
	return s
}

func (s Site) onSameLine(other Site) bool { return s.Path == other.Path && s.Line == other.Line }
