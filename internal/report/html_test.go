//go:build unix

package report

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/result"
)

const phone, desktop = 360, 1200

func TestHTMLInChromium(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	b := startBrowser(t)
	t.Run("bars and intervals are drawn to scale", b.testBars)
	t.Run("tables sort by keyboard", b.testSorting)
	t.Run("a verdict opens into its findings", b.testFindings)
	t.Run("every report fits a phone", b.testPhone)
	t.Run("text is legible in light and dark", b.testThemes)
	t.Run("users' text stays text", b.testHostileText)
	t.Run("an audit's causes are filtered", b.testFilter)
	t.Run("the filter knows every place of a large audit", b.testFilterAtScale)
}

func (b *browser) testBars(t *testing.T) {
	r := fixture(t, "bench")
	b.open(t, render(t, "html", r), desktop, "light")
	type drawn struct {
		ID               string
		Value, Low, High float64
	}
	// The rule stands at 1×, so it is the unit of length.
	rows := eval[[]drawn](t, b, `[...document.querySelectorAll("#speed figure:first-of-type tr:has(.range)")].map((row) => {
		const unit = row.querySelector(".rule").x1.baseVal.value, range = row.querySelector(".range line");
		return {id: row.cells[0].textContent.split(" ")[0], value: row.querySelector("rect").width.baseVal.value / unit,
			low: range.x1.baseVal.value / unit, high: range.x2.baseVal.value / unit};
	})`)
	w := r.Workloads[0]
	if len(rows) != len(w.Checks) {
		t.Errorf("got %d intervals, want one for the control and each candidate but std", len(rows))
	}
	for _, got := range rows {
		want := w.Timing(id(got.ID), w.Ops[0]).Speedup
		if max(math.Abs(got.Value-want.Value), math.Abs(got.Low-want.Low), math.Abs(got.High-want.High)) > 0.01 {
			t.Errorf("drawn as %v, want %v", got, want)
		}
	}
}

func (b *browser) testSorting(t *testing.T) {
	r := fixture(t, "bench")
	b.open(t, render(t, "html", r), desktop, "light")
	b.tabTo(t, "#speed th:nth-child(6) button") // memory, which mixes B and kB
	w := r.Workloads[0]
	for _, order := range []string{"ascending", "descending"} {
		b.press(t, "Enter")
		groups := eval[[][]string](t, b, `[...document.querySelector("#speed table").tBodies].map((body) =>
			[...body.querySelectorAll("[scope=row]")].map((name) => name.textContent.split(" ")[0]))`)
		sizes := lists.Map(groups[0], func(name string) float64 { return w.Timing(id(name), w.Ops[0]).BytesPerOp })
		if order == "descending" {
			slices.Reverse(sizes)
		}
		if said := eval[string](t, b, `document.activeElement.parentNode.ariaSort`); said != order || !slices.IsSorted(sizes) {
			t.Errorf("want %s, got %q with %v", order, said, groups)
		}
		if !slices.Equal(groups[1], []string{"jsonv2"}) {
			t.Errorf("what is not ranked has not stayed apart: %v", groups)
		}
	}
}

func (b *browser) testFindings(t *testing.T) {
	r := fixture(t, "check")
	b.open(t, render(t, "html", r), desktop, "light")
	w := r.Workloads[0]
	f := lookup.Findings(*w.Check(id("jsonv2")), result.FromSample, w.Ops[1])[0]
	if strings.Contains(eval[string](t, b, `document.body.innerText`), f.Explanation) {
		t.Error("the findings are open from the start")
	}
	b.tabTo(t, "#verdicts td.bad a")
	eval[any](t, b, `window.moved = new Promise((done) => addEventListener("hashchange", () => done())), null`)
	b.press(t, "Enter")
	focused := eval[string](t, b, `moved.then(() =>
		document.activeElement.matches("details[open] > *") && document.activeElement.innerText)`)
	expectPhrases(t, focused, f.Explanation, "want "+f.Want, "got "+f.Got)
}

func (b *browser) testPhone(t *testing.T) {
	pages := lists.Map(fixtures(), func(name string) string { return render(t, "html", fixture(t, name)) })
	pages = append(pages, render(t, "html", shopAudit(t)))
	for i, page := range append(pages, render(t, "html", fixture(t, "bench"), fixture(t, "costs"))) {
		b.open(t, page, phone, "light")
		top := eval[float64](t, b, `document.querySelector(".answer p").getBoundingClientRect().bottom`)
		if top > 600 {
			t.Errorf("page %d: the answer ends at %v px, below the first screen", i, top)
		}
		eval[any](t, b, `document.querySelectorAll("details").forEach((d) => d.open = true)`)
		if width := eval[int](t, b, `document.documentElement.scrollWidth`); width > phone {
			t.Errorf("page %d is %d px wide", i, width)
		}
	}
}

// lookOfPage gives the luminance of the page, and the text whose contrast is below that of WCAG's level AA.
const lookOfPage = `(() => {
	const luminance = (color) => color.match(/[\d.]+/g).slice(0, 3)
		.map((c) => c / 255).map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
		.reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
	const behind = (e) => {
		const color = getComputedStyle(e).backgroundColor;
		return color === "rgba(0, 0, 0, 0)" ? behind(e.parentElement) : luminance(color);
	};
	const faint = [...document.body.querySelectorAll("*")].filter((e) => {
		if (![...e.childNodes].some((child) => child instanceof Text)) return false;
		const style = getComputedStyle(e), a = luminance(e.matches("text") ? style.fill : style.color) + 0.05, b = behind(e) + 0.05;
		return Math.max(a / b, b / a) < 4.5;
	});
	return {page: behind(document.body), faint: faint.slice(0, 3).map((e) => e.outerHTML)};
})()`

func (b *browser) testThemes(t *testing.T) {
	for name, scheme := range map[string]string{"bench": "light", "suite": "dark"} {
		b.open(t, render(t, "html", fixture(t, name)), desktop, scheme)
		b.tabTo(t, "header button")
		for _, dark := range []bool{scheme == "dark", scheme != "dark"} {
			look := eval[struct {
				Page  float64
				Faint []string
			}](t, b, lookOfPage)
			if look.Page < 0.1 != dark || len(look.Faint) > 0 {
				t.Errorf("%s, dark %t: the page has the luminance %.2f, and too faint are %q", name, dark, look.Page, look.Faint)
			}
			b.press(t, "Enter")
		}
	}
}

func (b *browser) testHostileText(t *testing.T) {
	b.open(t, render(t, "html", hostile(t, "bench")), phone, "light")
	got := eval[[]string](t, b, `[...document.querySelectorAll("img, script")].map((e) => e.parentNode.tagName)`)
	if !slices.Equal(got, []string{"BODY"}) {
		t.Errorf("want only the page's own script, got images or scripts in %q", got)
	}
	for _, place := range []string{"h1", ".answer", "tbody th", ".trace text", "article dd", ".command"} {
		shown := eval[string](t, b, `document.querySelector("`+place+`").textContent`)
		expectPhrases(t, shown, `</pre></svg><img src=x`, `\x1b[2J\u009b\u202e\r\n`)
	}
	if width := eval[int](t, b, `document.documentElement.scrollWidth`); width > phone {
		t.Errorf("long names make the page %d px wide", width)
	}
}

// choose picks an option of the filter, and returns the causes that are then in view.
func (b *browser) choose(t *testing.T, name, value string) []string {
	t.Helper()
	return eval[[]string](t, b, `(() => {
		const select = document.querySelector(".filter [name=`+name+`]");
		select.value = "`+value+`";
		select.dispatchEvent(new Event("change", {bubbles: true}));
		return [...document.querySelectorAll("article")].filter((a) => a.checkVisibility())
			.map((a) => a.closest(".findings").querySelector("b").textContent + " " + a.dataset.key);
	})()`)
}

// unfoldPlaces returns the places of the first cause in view.
const unfoldPlaces = `new Promise((done) => {
	const fold = document.querySelector("article:not([hidden]) .places");
	fold.addEventListener("toggle", () => done([...fold.querySelectorAll("li")].map((li) => li.textContent)));
	fold.open = true;
})`

func (b *browser) testFilter(t *testing.T) {
	b.open(t, render(t, "html", shopAudit(t)), desktop, "light")
	for _, step := range []struct {
		name, value string
		want        []string
	}{
		{"cause", "folding", []string{"goccy folding", "sonic/std folding"}},
		{"candidate", "goccy", []string{"goccy folding"}},
		{"cause", "", []string{"goccy escaping", "goccy folding"}},
		{"package", shop + "/store", []string{"goccy folding"}}, // which any type can meet
		{"candidate", "jsonv2", []string{"jsonv2 added", "jsonv2 embedded"}},
	} {
		got := b.choose(t, step.name, step.value)
		if !slices.Equal(got, step.want) {
			t.Errorf("with the %s %q: got %q, want %q", step.name, step.value, got, step.want)
		}
	}
	places := eval[[]string](t, b, unfoldPlaces)
	if !slices.Equal(places, []string{"store/settings.go:11 Settings.Debug"}) {
		t.Errorf("want only the package's place, got %q", places)
	}
	revealed := eval[bool](t, b, `document.querySelector(".figures a").click(), !document.querySelector("#causes [hidden]")`)
	if !revealed {
		t.Error("a link to a hidden cause does not clear the filter")
	}
}

func (b *browser) testFilterAtScale(t *testing.T) {
	b.open(t, render(t, "html", largeAudit()), desktop, "light")
	b.choose(t, "cause", "cause39")
	b.choose(t, "package", shop+"/service39")
	// The package has the fields 6,825 to 6,999, and the cause is at every fortieth.
	places := eval[[]string](t, b, unfoldPlaces)
	if len(places) != 4 || places[0] != "service39/listresponse977.go:12 ListResponse977.SomeField1" {
		t.Errorf("got %q", places)
	}
}
