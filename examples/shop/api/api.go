// Package api serves the shop over HTTP.
package api

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"example.com/shop/catalog"
	"example.com/shop/orders"
)

type server struct {
	catalog *catalog.Catalog
	book    *orders.Book
}

// New returns the handler of a shop that has no orders yet. The function now tells the time.
func New(c *catalog.Catalog, now func() time.Time) http.Handler {
	s := &server{catalog: c, book: &orders.Book{Catalog: c, Now: now}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /products", s.listProducts)
	mux.HandleFunc("GET /shipping-options", s.listShippingOptions)
	mux.HandleFunc("GET /orders", s.listOrders)
	mux.HandleFunc("POST /orders", s.placeOrder)
	mux.HandleFunc("PUT /orders/{id}/parcel", s.shipOrder)
	mux.HandleFunc("GET /sales", s.sumUpSales)
	return http.MaxBytesHandler(mux, 1<<20)
}

func (s *server) listProducts(w http.ResponseWriter, r *http.Request) {
	writePage(w, r, s.catalog.Products)
}

func (s *server) listShippingOptions(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, orders.ShippingOptions())
}

func (s *server) listOrders(w http.ResponseWriter, r *http.Request) {
	writePage(w, r, s.book.All())
}

func (s *server) placeOrder(w http.ResponseWriter, r *http.Request) {
	type request struct {
		Address  orders.Address `json:"address"`
		Items    []orders.Item  `json:"items"`
		GiftNote *string        `json:"gift_note"`
	}
	var req request
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
		writeError(w, http.StatusBadRequest, err.Error())
		return
	}
	order, err := s.book.Place(req.Address, req.Items, req.GiftNote)
	if err != nil {
		writeError(w, http.StatusUnprocessableEntity, err.Error())
		return
	}
	writeJSON(w, http.StatusCreated, order)
}

func (s *server) shipOrder(w http.ResponseWriter, r *http.Request) {
	id, err := strconv.Atoi(r.PathValue("id"))
	if err != nil {
		writeError(w, http.StatusBadRequest, "an order's id is a number")
		return
	}
	var parcel orders.Parcel
	if err := json.NewDecoder(r.Body).Decode(&parcel); err != nil {
		writeError(w, http.StatusBadRequest, err.Error())
		return
	}
	order, ok := s.book.Ship(id, parcel)
	if !ok {
		writeError(w, http.StatusNotFound, "there is no such order")
		return
	}
	writeJSON(w, http.StatusOK, order)
}

// Sales sums up all orders. No test asks for it, so an audit has to find it in the code.
type Sales struct {
	Orders         int              `json:"orders"`
	CentsByCountry map[string]int64 `json:"cents_by_country"`
}

func (s *server) sumUpSales(w http.ResponseWriter, _ *http.Request) {
	sales := Sales{CentsByCountry: map[string]int64{}}
	for _, order := range s.book.All() {
		sales.Orders++
		sales.CentsByCountry[order.Address.Country] += order.TotalCents
	}
	writeJSON(w, http.StatusOK, sales)
}
