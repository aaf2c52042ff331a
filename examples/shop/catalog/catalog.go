// Package catalog holds the products that the shop sells.
package catalog

import (
	"encoding/json"
	"fmt"
	"os"
	"time"
)

// A Product is an article, which is sold in one or more variants.
type Product struct {
	ID          int64     `json:"id"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	Category    string    `json:"category"`
	Tags        []string  `json:"tags"`
	Variants    []Variant `json:"variants"`
	Rating      Rating    `json:"rating"`
	Added       time.Time `json:"added"`
}

// A Variant is one size of a product.
type Variant struct {
	SKU             string `json:"sku"`
	Grams           int    `json:"grams"`
	PriceCents      int64  `json:"price_cents"`
	DiscountPercent int64  `json:"discount_percent,omitempty"`
	InStock         bool   `json:"in_stock"`
}

// SalePriceCents returns the price after the discount.
func (v Variant) SalePriceCents() int64 { return v.PriceCents * (100 - v.DiscountPercent) / 100 }

// A Rating sums up what customers think of a product.
type Rating struct {
	Stars   float64 `json:"stars"`
	Reviews int     `json:"reviews"`
}

// A Catalog is a list of products that does not change.
type Catalog struct {
	Products []Product
}

// Load reads a catalog from a JSON file with an array of products.
func Load(path string) (*Catalog, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var products []Product
	if err := json.Unmarshal(data, &products); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Catalog{Products: products}, nil
}

// Find returns the variant with a SKU, and its product.
func (c *Catalog) Find(sku string) (Product, Variant, bool) {
	for _, product := range c.Products {
		for _, variant := range product.Variants {
			if variant.SKU == sku {
				return product, variant, true
			}
		}
	}
	return Product{}, Variant{}, false
}
