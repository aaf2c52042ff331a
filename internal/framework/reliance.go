package framework

import (
	"maps"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/reliance"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Reliance adds a framework's calls to the places in the user's code: it decodes one value
// from each request, and marshals each response. These calls have no file.
func Reliance(own reliance.Places) reliance.Places {
	places := reliance.Places{}
	maps.Copy(places, own)
	for _, use := range []reliance.Use{"NewDecoder", reliance.Use(call.Decode), reliance.OnlyCall, "Marshal"} {
		places[use] = []result.Site{{}}
	}
	return places
}

// IsInUserCode reports whether a risk of [Reliance] is one that a framework's calls bring about in the user's
// code. Those are its checks of errors and its tags, and not its own calls.
func IsInUserCode(risk result.Risk) bool {
	isCheckOrTag := risk.Kind == result.ErrorCheck || risk.Kind == result.IgnoredTag
	return isCheckOrTag && risk.File != "" && len(risk.Findings) > 0
}
