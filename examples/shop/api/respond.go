package api

import (
	"cmp"
	"encoding/json"
	"log"
	"net/http"
	"strconv"
)

const pageSize = 10

// A Page is a part of a long list.
type Page[T any] struct {
	Items []T `json:"items"`
	Total int `json:"total"`
	// NextOffset is where the next page starts. The last page has none.
	NextOffset int `json:"next_offset,omitempty"`
}

// writePage answers with the page that starts at the request's offset.
func writePage[T any](w http.ResponseWriter, r *http.Request, all []T) {
	offset, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("offset"), "0"))
	if err != nil || offset < 0 || offset > len(all) {
		writeError(w, http.StatusBadRequest, "the offset must be a number from 0 to "+strconv.Itoa(len(all)))
		return
	}
	end := min(offset+pageSize, len(all))
	page := Page[T]{Items: all[offset:end], Total: len(all)}
	if end < len(all) {
		page.NextOffset = end
	}
	writeJSON(w, http.StatusOK, page)
}

type errorResponse struct {
	Status  int    `json:"status"`
	Message string `json:"message"`
}

func writeError(w http.ResponseWriter, status int, message string) {
	writeJSON(w, status, errorResponse{Status: status, Message: message})
}

func writeJSON(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if err := json.NewEncoder(w).Encode(v); err != nil {
		log.Printf("writing a response: %v", err)
	}
}
