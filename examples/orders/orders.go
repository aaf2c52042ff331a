// Package orders is a small model to try marshalbench on:
//
//	go run . bench ./examples/orders.Order examples/orders/testdata
package orders

import "time"

// An Order is what a shop sends to its warehouse.
type Order struct {
	ID       string            `json:"id"`
	Placed   time.Time         `json:"placed"`
	Status   string            `json:"status"`
	Customer Customer          `json:"customer"`
	Lines    []Line            `json:"lines"`
	Total    int64             `json:"total_cents"`
	Coupons  []string          `json:"coupons"`
	Labels   map[string]string `json:"labels,omitempty"`
	Tracking string            `json:"tracking_url,omitempty"`
	Note     *string           `json:"note,omitempty"`
}

// A Customer is who an order is for.
type Customer struct {
	Account uint64  `json:"account"`
	Company string  `json:"company"`
	Email   string  `json:"email"`
	Address Address `json:"address"`
}

// An Address is where an order goes.
type Address struct {
	Street   string  `json:"street"`
	City     string  `json:"city"`
	Postcode string  `json:"postcode"`
	Country  string  `json:"country"`
	Lat      float64 `json:"lat"`
	Lon      float64 `json:"lon"`
}

// A Line is one article in an order.
type Line struct {
	SKU      string  `json:"sku"`
	Name     string  `json:"name"`
	Quantity int     `json:"quantity"`
	Price    int64   `json:"price_cents"`
	Weight   float64 `json:"weight_kg"`
	Fragile  bool    `json:"fragile,omitempty"`
}
