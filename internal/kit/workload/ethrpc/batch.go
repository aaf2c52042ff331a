package ethrpc

// A Batch is the results of many calls, by kind.
type Batch struct {
	Blocks       Blocks        `json:"blocks"`
	Transactions []Transaction `json:"transactions"`
	Receipts     []Receipt     `json:"receipts"`
	Logs         []Log         `json:"logs"`
	HashLists    [][]Hash      `json:"hashLists"`
}

// Blocks has a separate list for each of the two forms of a block. In a single list
// of type any, the scalars would lose their types. And a union type would need a
// marshaler of its own, which would keep the library from calling the scalars' hooks.
type Blocks struct {
	WithHashes  []HashBlock `json:"withHashes"`
	WithObjects []FullBlock `json:"withObjects"`
}

// A HashBlock is a block that lists only the hashes of its transactions.
type HashBlock struct {
	Header
	Transactions []Hash `json:"transactions"`
}

// A FullBlock is a block that includes its transactions in full.
type FullBlock struct {
	Header
	Transactions []Transaction `json:"transactions"`
}

// A Header is a block without its transactions.
type Header struct {
	Hash             Hash     `json:"hash"`
	ParentHash       Hash     `json:"parentHash"`
	SHA3Uncles       Hash     `json:"sha3Uncles"`
	Miner            Address  `json:"miner"`
	StateRoot        Hash     `json:"stateRoot"`
	TransactionsRoot Hash     `json:"transactionsRoot"`
	ReceiptsRoot     Hash     `json:"receiptsRoot"`
	LogsBloom        Bloom    `json:"logsBloom"`
	Difficulty       Quantity `json:"difficulty"`
	Number           Uint64   `json:"number"`
	GasLimit         Uint64   `json:"gasLimit"`
	GasUsed          Uint64   `json:"gasUsed"`
	Timestamp        Uint64   `json:"timestamp"`
	ExtraData        Bytes    `json:"extraData"`
	MixHash          Hash     `json:"mixHash"`
	Nonce            Nonce    `json:"nonce"`
	BaseFeePerGas    Quantity `json:"baseFeePerGas"`
	Size             Uint64   `json:"size"`
	Uncles           []Hash   `json:"uncles"`
}

// A Transaction is a legacy transaction that is in a block.
type Transaction struct {
	BlockHash        Hash     `json:"blockHash"`
	BlockNumber      Uint64   `json:"blockNumber"`
	BlockTimestamp   Uint64   `json:"blockTimestamp"`
	From             Address  `json:"from"`
	Gas              Uint64   `json:"gas"`
	GasPrice         Quantity `json:"gasPrice"`
	Hash             Hash     `json:"hash"`
	Input            Bytes    `json:"input"`
	Nonce            Uint64   `json:"nonce"`
	To               *Address `json:"to"` // nil if it creates a contract
	TransactionIndex Uint64   `json:"transactionIndex"`
	Value            Quantity `json:"value"`
	Type             Uint64   `json:"type"`
	ChainID          Quantity `json:"chainId"`
	V                Quantity `json:"v"`
	R                Quantity `json:"r"`
	S                Quantity `json:"s"`
}

// A Receipt is the outcome of a transaction. It has either To or ContractAddress.
type Receipt struct {
	BlockHash         Hash     `json:"blockHash"`
	BlockNumber       Uint64   `json:"blockNumber"`
	ContractAddress   *Address `json:"contractAddress"`
	CumulativeGasUsed Uint64   `json:"cumulativeGasUsed"`
	EffectiveGasPrice Quantity `json:"effectiveGasPrice"`
	From              Address  `json:"from"`
	GasUsed           Uint64   `json:"gasUsed"`
	Logs              []Log    `json:"logs"`
	LogsBloom         Bloom    `json:"logsBloom"`
	Status            Uint64   `json:"status"`
	To                *Address `json:"to"`
	TransactionHash   Hash     `json:"transactionHash"`
	TransactionIndex  Uint64   `json:"transactionIndex"`
	Type              Uint64   `json:"type"`
}

// A Log is an event that a contract emitted.
type Log struct {
	Address          Address `json:"address"`
	Topics           []Hash  `json:"topics"`
	Data             Bytes   `json:"data"`
	BlockNumber      Uint64  `json:"blockNumber"`
	TransactionHash  Hash    `json:"transactionHash"`
	TransactionIndex Uint64  `json:"transactionIndex"`
	BlockHash        Hash    `json:"blockHash"`
	BlockTimestamp   Uint64  `json:"blockTimestamp"`
	LogIndex         Uint64  `json:"logIndex"`
	Removed          bool    `json:"removed"`
}
