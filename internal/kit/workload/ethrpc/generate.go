package ethrpc

import "math/rand/v2"

// A generator makes a batch. Its scalars are uniform over their types, so most
// numbers are longer than on a real chain. No slice that it makes is nil, since
// libraries disagree on how to write one.
type generator struct{ *rand.Rand }

func newGenerator(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 0))} }

func (g generator) batch() *Batch {
	const (
		results          = 10 // of each kind
		mostTransactions = 29
		mostLogs         = 9
		mostHashes       = 49
	)
	b := new(Batch)
	for _, n := range g.lengths(results/2, mostTransactions) {
		b.Blocks.WithHashes = append(b.Blocks.WithHashes, HashBlock{g.header(), list(n, g.hash)})
	}
	for _, n := range g.lengths(results/2, mostTransactions) {
		b.Blocks.WithObjects = append(b.Blocks.WithObjects, FullBlock{g.header(), list(n, g.transaction)})
	}
	b.Transactions = list(results, g.transaction)
	for _, n := range g.lengths(results, mostLogs) {
		b.Receipts = append(b.Receipts, g.receipt(n))
	}
	b.Logs = list(results, g.log)
	for _, n := range g.lengths(results, mostHashes) {
		b.HashLists = append(b.HashLists, list(n, g.hash))
	}
	return b
}

// lengths returns n numbers spread evenly from 0 to most, in random order.
// Drawing each at random would let the seed move the batch's size by a quarter.
func (g generator) lengths(n, most int) []int {
	lengths := g.Perm(n)
	for i, rank := range lengths {
		lengths[i] = rank * most / (n - 1)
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
		To:                g.recipient(),
		TransactionHash:   g.hash(),
		TransactionIndex:  g.uint64(),
	}
	if r.To == nil {
		r.ContractAddress = new(g.address())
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

func list[T any](n int, next func() T) []T {
	s := make([]T, n)
	for i := range s {
		s[i] = next()
	}
	return s
}
