package stats

import "math"

// Some errors are the same in all forks, so that the forks' spread cannot show them. The control has
// none of them. They are given here as standard deviations, measured on the example's workers.
const (
	// libraryDrift is how the ratio of two libraries' times varies from run to run. Libraries respond
	// differently to what else the machine is doing, and that may stay the same for a whole run.
	libraryDrift = 0.01
	// layoutEffect is how a program's time varies with the order of its functions in memory.
	layoutEffect = 0.02
)

// A Sample is a candidate's time in each fork.
type Sample struct {
	// Library is the same for all versions and configurations of one library, and
	// Binary for those that run in the same program.
	Library, Binary string
	// Layouts is the number of that program's layouts, which the forks take in turn. It is 0 if that is not known.
	Layouts int
	Times   []float64
}

// CompareSamples is like [Compare], and also allows for the errors that all forks share.
func CompareSamples(a, b Sample) Ratio {
	logs := logRatios(a.Times, b.Times)
	var variance float64
	if a.Library != b.Library {
		variance += libraryDrift * libraryDrift
	}
	if a.Binary != b.Binary {
		variance += a.unseenLayoutVariance(len(logs)) + b.unseenLayoutVariance(len(logs))
	}
	return meanOf(logs).withSharedError(variance).ratio()
}

// unseenLayoutVariance returns what the layouts add to the variance of a mean, beyond what the forks'
// spread shows. That spread counts every fork as a new layout, although they repeat.
func (s Sample) unseenLayoutVariance(forks int) float64 {
	if s.Layouts == 0 {
		return 0
	}
	return layoutEffect * layoutEffect * max(1/float64(s.Layouts)-1/float64(forks), 0)
}

// LayoutsFor returns how many layouts two programs need for those to give their ratio no more than a standard error.
func LayoutsFor(standardError float64) int {
	return int(math.Ceil(2 * layoutEffect * layoutEffect / (standardError * standardError)))
}

// withSharedError adds an independent error of a known variance. The degrees of freedom are
// Welch and Satterthwaite's. Beyond a few hundred they make no difference.
func (e estimate) withSharedError(variance float64) estimate {
	if variance == 0 {
		return e
	}
	const mostDegrees = 1000
	combined := math.Sqrt(e.standardError*e.standardError + variance)
	e.degreesOfFreedom = min(e.degreesOfFreedom*math.Pow(combined/e.standardError, 4), mostDegrees)
	e.standardError = combined
	return e
}
