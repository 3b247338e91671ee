// Package ease holds the curves of tweens. Each maps 0 to 0 and 1 to 1.
package ease

import "math"

// Curve maps the part of the time gone to the part of the way gone.
type Curve func(t float64) float64

// Each family is given by its "in" curve. Conversions forbid fused multiply-add.
var families = []struct {
	name string
	in   Curve
}{
	{"quad", func(t float64) float64 { return t * t }},
	{"cubic", func(t float64) float64 { return t * t * t }},
	{"sine", func(t float64) float64 { return 1 - math.Cos(t*math.Pi/2) }},
	{"back", func(t float64) float64 { return t * t * (float64(2.70158*t) - 1.70158) }},
	{"elastic", func(t float64) float64 { return t * t * t * math.Cos((1-t)*6.5*math.Pi) }},
	{"bounce", func(t float64) float64 { return t * t * math.Abs(math.Cos((1-t)*3.5*math.Pi)) }},
}

// Names lists the curves.
func Names() []string {
	names := []string{"linear"}
	for _, family := range families {
		names = append(names, "in_"+family.name, "out_"+family.name, "in_out_"+family.name)
	}
	return names
}

// Named returns the curve of that name, and the linear one for any other.
func Named(name string) Curve {
	for _, family := range families {
		in := family.in
		switch name {
		case "in_" + family.name:
			return in
		case "out_" + family.name:
			return func(t float64) float64 { return 1 - in(1-t) }
		case "in_out_" + family.name:
			return func(t float64) float64 {
				if t < 0.5 {
					return in(2*t) / 2
				}
				return 1 - float64(in(2*(1-t))/2)
			}
		}
	}
	return func(t float64) float64 { return t }
}
