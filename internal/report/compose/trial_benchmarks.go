package compose

import (
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

func benchmarkSection(*result.Trial) outline.Section { return outline.Section{} }
