package report

import "github.com/marshalbench/marshalbench/internal/result"

func (p *page) swaps(*result.Workload) {}
