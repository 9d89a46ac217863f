import { plainSigns } from '#shared/text.ts';

export interface PastedAddresses {
  addresses: string[];
  /** The lines that hold no address, such as a heading. */
  otherLines: string[];
}

/** From a column of a spreadsheet, a CSV file or a mail's To line. The server says whether each is a valid address. */
export function readAddresses(pasted: string): PastedAddresses {
  const lines = pasted.split(/[\r\n]+/).filter((line) => line.trim());
  const words = plainSigns(pasted)
    .toLowerCase()
    .split(/[\s\p{Cf},;<>()[\]"]+|mailto:/u);
  const addresses = words.filter((word) => word.includes('@')).map((word) => word.replace(/^'|['.]+$/g, ''));
  return { addresses: [...new Set(addresses)], otherLines: lines.filter((line) => !line.includes('@')) };
}
