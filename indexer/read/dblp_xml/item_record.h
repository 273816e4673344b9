// A record of dblp's XML as a publication or a profile, the same as from dblp's RDF.
#pragma once

#include "indexer/format/record.h"
#include "indexer/read/dblp_xml/document.h"

// Clears and fills the record, which borrows from the item. False if the item is neither, such as
// a redirection from one person's key to another. Only a person's export names its authors' IRIs.
bool dblp_item_record(const DblpItem *item, Record *record);
