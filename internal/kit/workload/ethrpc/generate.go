package ethrpc

import "math/rand/v2"

// A generator makes a random batch. Each scalar is drawn from the whole range of its
// type, so most numbers are longer than on a real chain. It never makes a nil slice,
// because libraries disagree on how to write one.
type generator struct{ *rand.Rand }

func newGenerator(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 0))} }

func (g generator) batch() *Batch {
	const (
		results         = 10 // of each kind
		maxTransactions = 29
		maxLogs         = 9
		maxHashes       = 49
	)
	b := new(Batch)
	for _, n := range g.lengths(results/2, maxTransactions) {
		b.Blocks.WithHashes = append(b.Blocks.WithHashes, HashBlock{g.header(), list(n, g.hash)})
	}
	for _, n := range g.lengths(results/2, maxTransactions) {
		b.Blocks.WithObjects = append(b.Blocks.WithObjects, FullBlock{g.header(), list(n, g.transaction)})
	}
	b.Transactions = list(results, g.transaction)
	for _, n := range g.lengths(results, maxLogs) {
		b.Receipts = append(b.Receipts, g.receipt(n))
	}
	b.Logs = list(results, g.log)
	for _, n := range g.lengths(results, maxHashes) {
		b.HashLists = append(b.HashLists, list(n, g.hash))
	}
	return b
}

// lengths returns n numbers spread evenly from 0 to longest, in random order. If each
// were drawn at random, the size of a batch would vary by a quarter with the seed.
func (g generator) lengths(n, longest int) []int {
	lengths := g.Perm(n)
	for i, rank := range lengths {
		lengths[i] = rank * longest / (n - 1)
	}
	return lengths
}

func (g generator) header() Header {
	return Header{
		Hash:             g.hash(),
		ParentHash:       g.hash(),
		SHA3Uncles:       g.hash(),
		Miner:            g.address(),
		StateRoot:        g.hash(),
		TransactionsRoot: g.hash(),
		ReceiptsRoot:     g.hash(),
		LogsBloom:        g.bloom(),
		Difficulty:       g.quantity(),
		Number:           g.uint64(),
		GasLimit:         g.uint64(),
		GasUsed:          g.uint64(),
		Timestamp:        g.uint64(),
		ExtraData:        g.data(),
		MixHash:          g.hash(),
		Nonce:            g.nonce(),
		BaseFeePerGas:    g.quantity(),
		Size:             g.uint64(),
		Uncles:           list(g.IntN(3), g.hash),
	}
}

func (g generator) transaction() Transaction {
	return Transaction{
		BlockHash:        g.hash(),
		BlockNumber:      g.uint64(),
		BlockTimestamp:   g.uint64(),
		From:             g.address(),
		Gas:              g.uint64(),
		GasPrice:         g.quantity(),
		Hash:             g.hash(),
		Input:            g.data(),
		Nonce:            g.uint64(),
		To:               g.recipient(),
		TransactionIndex: g.uint64(),
		Value:            g.quantity(),
		ChainID:          g.quantity(),
		V:                g.quantity(),
		R:                g.quantity(),
		S:                g.quantity(),
	}
}

func (g generator) receipt(logs int) Receipt {
	r := Receipt{
		BlockHash:         g.hash(),
		BlockNumber:       g.uint64(),
		CumulativeGasUsed: g.uint64(),
		EffectiveGasPrice: g.quantity(),
		From:              g.address(),
		GasUsed:           g.uint64(),
		Logs:              list(logs, g.log),
		LogsBloom:         g.bloom(),
		Status:            1,
		TransactionHash:   g.hash(),
		TransactionIndex:  g.uint64(),
	}
	// Each batch has one receipt without logs, so both of these fields occur in it.
	if logs == 0 {
		r.ContractAddress = new(g.address())
	} else {
		r.To = new(g.address())
	}
	return r
}

func (g generator) log() Log {
	return Log{
		Address:          g.address(),
		Topics:           list(g.IntN(5), g.hash),
		Data:             g.data(),
		BlockNumber:      g.uint64(),
		TransactionHash:  g.hash(),
		TransactionIndex: g.uint64(),
		BlockHash:        g.hash(),
		BlockTimestamp:   g.uint64(),
		LogIndex:         g.uint64(),
		Removed:          g.IntN(10) == 0,
	}
}

// recipient returns nil for the one transaction in ten that creates a contract.
func (g generator) recipient() *Address {
	if g.IntN(10) == 0 {
		return nil
	}
	return new(g.address())
}

func (g generator) uint64() Uint64     { return Uint64(g.Uint64()) }
func (g generator) quantity() Quantity { return Quantity(g.bytes(len(Quantity{}))) }
func (g generator) nonce() Nonce       { return Nonce(g.bytes(len(Nonce{}))) }
func (g generator) address() Address   { return Address(g.bytes(len(Address{}))) }
func (g generator) hash() Hash         { return Hash(g.bytes(len(Hash{}))) }
func (g generator) bloom() Bloom       { return Bloom(g.bytes(len(Bloom{}))) }
func (g generator) data() Bytes        { return g.bytes(g.IntN(100)) }

func (g generator) bytes(n int) []byte { return list(n, func() byte { return byte(g.Uint64()) }) }

// list returns the results of n calls of next.
func list[T any](n int, next func() T) []T {
	s := make([]T, n)
	for i := range s {
		s[i] = next()
	}
	return s
}
