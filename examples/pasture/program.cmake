wits_needs(support_jobs)
