package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"example.com/shop/catalog"
	"example.com/shop/orders"
)

const giftOrder = `{
	"address": {"name": "Zoë Keller", "street": "Lindenstraße 14", "city": "Köln", "postcode": "50674", "country": "DE"},
	"items": [
		{"sku": "ASSAM-100", "quantity": 2},
		{"sku": "SENCHA-250", "quantity": 1},
		{"sku": "LEMON-50", "quantity": 4}
	],
	"gift_note": ""
}`

func newShop(t *testing.T) http.Handler {
	c, err := catalog.Load("../testdata/products.json")
	if err != nil {
		t.Fatal(err)
	}
	return New(c, func() time.Time { return time.Date(2026, 3, 5, 10, 20, 30, 0, time.UTC) })
}

// call sends a request such as "GET /orders", and decodes the response.
func call[T any](t *testing.T, shop http.Handler, request, body string, wantStatus int) T {
	t.Helper()
	method, target, _ := strings.Cut(request, " ")
	recorder := httptest.NewRecorder()
	shop.ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), method, target, strings.NewReader(body)))
	if recorder.Code != wantStatus {
		t.Fatalf("%s: status %d, want %d: %s", request, recorder.Code, wantStatus, recorder.Body)
	}
	var response T
	if err := json.Unmarshal(recorder.Body.Bytes(), &response); err != nil {
		t.Fatal(err)
	}
	return response
}

func TestProductsComeInPages(t *testing.T) {
	shop := newShop(t)
	for offset, wantNext := range map[int]int{0: 10, 10: 20, 20: 0} {
		page := call[Page[catalog.Product]](t, shop, fmt.Sprint("GET /products?offset=", offset), "", http.StatusOK)
		if page.Total != 24 || page.NextOffset != wantNext || page.Items[0].ID != int64(1001+offset) {
			t.Errorf("at offset %d: %+v", offset, page)
		}
	}
}

func TestShippingOptions(t *testing.T) {
	options := call[[]orders.ShippingOption](t, newShop(t), "GET /shipping-options", "", http.StatusOK)
	if len(options) != 2 || options[1].Transit != 24*time.Hour {
		t.Errorf("got %+v", options)
	}
}

func TestOrderIsPlacedAndShipped(t *testing.T) {
	shop := newShop(t)
	order := call[orders.Order](t, shop, "POST /orders", giftOrder, http.StatusCreated)
	if order.TotalCents != 4533 || order.GiftNote == nil || !order.Shipped.IsZero() {
		t.Errorf("placed: %+v", order)
	}

	parcel := `{"carrier": "dhl", "number": "00340434161094042557"}`
	order = call[orders.Order](t, shop, "PUT /orders/1/parcel", parcel, http.StatusOK)
	if order.Shipped.IsZero() || order.Parcel.Carrier != "dhl" {
		t.Errorf("shipped: %+v", order)
	}
}

func TestOrdersAreListed(t *testing.T) {
	shop := newShop(t)
	if page := call[Page[orders.Order]](t, shop, "GET /orders", "", http.StatusOK); page.Total != 0 {
		t.Errorf("a new shop has %d orders", page.Total)
	}
	for range 12 {
		call[orders.Order](t, shop, "POST /orders", giftOrder, http.StatusCreated)
	}
	page := call[Page[orders.Order]](t, shop, "GET /orders", "", http.StatusOK)
	if page.Total != 12 || len(page.Items) != pageSize {
		t.Errorf("got %d of %d orders", len(page.Items), page.Total)
	}
}

func TestBadRequestsAreExplained(t *testing.T) {
	tests := []struct {
		request, body string
		status        int
		message       string
	}{
		{"GET /products?offset=99", "", http.StatusBadRequest, "from 0 to 24"},
		{"POST /orders", `{"items": []}`, http.StatusUnprocessableEntity, "empty"},
		{"POST /orders", `{"items": [{"sku": "COFFEE", "quantity": 1}]}`, http.StatusUnprocessableEntity, "not in stock"},
		{"PUT /orders/7/parcel", `{"carrier": "ups", "number": "1Z999AA1"}`, http.StatusNotFound, "no such order"},
	}
	shop := newShop(t)
	for _, test := range tests {
		response := call[errorResponse](t, shop, test.request, test.body, test.status)
		if !strings.Contains(response.Message, test.message) {
			t.Errorf("%s: got %q, want %q in it", test.request, response.Message, test.message)
		}
	}
}
