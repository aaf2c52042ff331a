// Shop serves a small tea shop. It is a module to try marshalbench on:
//
//	marshalbench -C examples/shop audit
package main

import (
	"flag"
	"log"
	"net/http"
	"time"

	"example.com/shop/api"
	"example.com/shop/catalog"
)

func main() {
	address := flag.String("listen", "localhost:8080", "the `address` to listen on")
	products := flag.String("products", "testdata/products.json", "the `file` with the products")
	flag.Parse()

	c, err := catalog.Load(*products)
	if err != nil {
		log.Fatal(err)
	}
	server := &http.Server{Addr: *address, Handler: api.New(c, time.Now), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.ListenAndServe())
}
