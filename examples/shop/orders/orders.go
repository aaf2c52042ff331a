// Package orders takes orders, and keeps them in memory.
package orders

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/shop/catalog"
)

// An Order is what a customer has bought.
type Order struct {
	ID         int       `json:"id"`
	Placed     time.Time `json:"placed"`
	Address    Address   `json:"address"`
	Lines      []Line    `json:"lines"`
	TotalCents int64     `json:"total_cents"`
	// GiftNote is nil unless the order is a gift. An empty note asks for a blank card.
	GiftNote *string   `json:"gift_note,omitempty"`
	Shipped  time.Time `json:"shipped,omitzero"`
	Parcel   *Parcel   `json:"parcel,omitempty"`
}

// An Address is where an order goes.
type Address struct {
	Name     string `json:"name"`
	Street   string `json:"street"`
	City     string `json:"city"`
	Postcode string `json:"postcode"`
	Country  string `json:"country"`
}

// An Item is a variant in a customer's basket.
type Item struct {
	SKU      string `json:"sku"`
	Quantity int64  `json:"quantity"`
}

// A Line is an item in an order, with its name and price at that time.
type Line struct {
	Item
	Name       string `json:"name"`
	PriceCents int64  `json:"price_cents"`
}

// A Book has all orders. It is safe for concurrent use.
type Book struct {
	Catalog *catalog.Catalog
	Now     func() time.Time

	mu     sync.Mutex
	orders []Order
}

// Place adds an order for the items.
func (b *Book) Place(address Address, items []Item, giftNote *string) (Order, error) {
	if len(items) == 0 {
		return Order{}, errors.New("the basket is empty")
	}
	order := Order{Placed: b.Now(), Address: address, GiftNote: giftNote}
	for _, item := range items {
		product, variant, ok := b.Catalog.Find(item.SKU)
		if !ok || !variant.InStock {
			return Order{}, fmt.Errorf("%s is not in stock", item.SKU)
		}
		if item.Quantity < 1 || item.Quantity > 99 {
			return Order{}, fmt.Errorf("the quantity of %s must be from 1 to 99", item.SKU)
		}
		order.Lines = append(order.Lines, Line{Item: item, Name: product.Name, PriceCents: variant.SalePriceCents()})
		order.TotalCents += item.Quantity * variant.SalePriceCents()
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	order.ID = len(b.orders) + 1
	b.orders = append(b.orders, order)
	return order, nil
}

// Ship notes that an order has left in a parcel. It reports whether there is such an order.
func (b *Book) Ship(id int, parcel Parcel) (Order, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if id < 1 || id > len(b.orders) {
		return Order{}, false
	}
	order := &b.orders[id-1]
	order.Shipped = b.Now()
	order.Parcel = &parcel
	return *order, true
}

// All returns the orders, the oldest first.
func (b *Book) All() []Order {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.orders)
}
