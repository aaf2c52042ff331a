package orders

import (
	"encoding/json"
	"net/url"
	"time"
)

// A ShippingOption is one way to send an order.
type ShippingOption struct {
	Name       string        `json:"name"`
	PriceCents int64         `json:"price_cents"`
	Transit    time.Duration `json:"transit_ns"`
}

// ShippingOptions returns the ways to send an order, the cheapest first.
func ShippingOptions() []ShippingOption {
	return []ShippingOption{
		{Name: "Standard", PriceCents: 490, Transit: 72 * time.Hour},
		{Name: "Express", PriceCents: 1290, Transit: 24 * time.Hour},
	}
}

// A Parcel is an order in the hands of a carrier.
type Parcel struct {
	Carrier string `json:"carrier"`
	Number  string `json:"number"`
}

// MarshalJSON adds the address at which a customer can follow the parcel.
func (p Parcel) MarshalJSON() ([]byte, error) {
	type fields Parcel // without this method
	query := url.Values{"carrier": {p.Carrier}, "number": {p.Number}}
	return json.Marshal(struct {
		fields
		TrackingURL string `json:"tracking_url"`
	}{fields(p), "https://track.example.com/?" + query.Encode()})
}
