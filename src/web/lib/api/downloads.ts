import { exchange } from './request.ts';

function nameIn(response: Response): string | undefined {
  const encoded = response.headers.get('content-disposition')?.match(/filename\*=UTF-8''([^;]+)/)?.[1];
  return encoded && decodeURIComponent(encoded);
}

export const downloadsApi = {
  file: (address: string): Promise<File> =>
    exchange('GET', address, { slow: true }, async (response) => {
      const body = await response.blob();
      return new File([body], nameIn(response) ?? 'download', { type: body.type });
    }),
};
