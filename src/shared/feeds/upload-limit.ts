/** The largest saved reply that a source takes by upload. */
export const MAX_UPLOAD_BYTES = 32 * 2 ** 20;
