export const TAGS = [
  'Government Sector',
  'Financial Sector',
  'Manufacturing Sector',
  'Law Sector',
  'Agriculture Sector',
] as const;
