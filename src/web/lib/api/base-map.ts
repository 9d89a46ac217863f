export const baseMapApi = {
  async baseMapFile<Content>(name: string): Promise<Content> {
    const response = await fetch(`/base-map/${name}.json`);
    if (!response.ok) throw new Error(`The base map's ${name} answered ${response.status}.`);
    return response.json();
  },
};
